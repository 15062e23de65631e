# Every setting, with its default. A study's own file needs only what it changes.
# Paths are relative to the working directory. docs/settings.md says what each change reruns.

corpus: novelists  # novelists, second_corpus, bilingual, corenlp2018, or the path of a folder, table or book
unknown: []  # books to attribute, besides those without an author in the corpus: files or folders
group_by: author  # the column of the corpus table to classify by, such as genre or period
corrections: ""  # a table of names to merge or drop
methods: [paper, r2018, rhythm, counts, delta, hybrid, cadence]  # r2018 is the 2018 code with its known errors
precomputed: true  # use the shipped mention tables, word counts and marks where book and NER settings match
mirror: ""  # a folder with gutenberg/<ebook>.txt and corenlp2018/, used in place of downloads
gutenberg: https://gutenberg.pglaf.org  # the Project Gutenberg mirror for ebooks without an address

ner:
  model: dslim/distilbert-NER  # a Flair tagger or a Hugging Face checkpoint, by name or path
  revision: ""  # the model's commit; empty means our pinned one for the default model, else the latest
  mode: survey  # survey votes on frequent names; exhaustive tags every sentence
  entity: PER  # the tagger's label for a character; LOC finds places instead
  names: 30  # names kept for each novel, or as many as the cast needs
  precision: fast  # fast or float32

characters:
  top: 10  # size of the cast
  fewest: 5  # a novel with fewer names is left out; one with fewer than top uses all it has
  epsilon: 0.1  # Eq. 3 takes t from -epsilon, 0 and +epsilon
  order: 0.5  # order of the Wasserstein distance between characters (Eq. 3)

diagrams:
  max_dimension: 1  # 0 for components, 1 for loops too, 2 for voids too
  order: 1  # order of the Wasserstein distance between diagrams (Eq. 4)
  block: 500  # novels along one side of a job's block of the distance matrix

delta:
  words: 1000  # most frequent words, chosen in each training fold
  measure: cosine  # cosine or burrows

hybrid:
  words: 100  # most frequent words put beside the rhythm signature

discriminant:
  prior: 30  # for rhythm, counts, hybrid and cadence: shrinkage of the covariance, counted in novels

cv:
  neighbors: 5  # for paper, r2018 and delta: neighbours that vote
  weight_power: 2  # a neighbour's vote weighs 1 / distance ** weight_power
  folds: 10  # folds in each iteration
  iterations: 250  # balanced samples for each author pair
  all_author_iterations: 25  # shuffles when choosing among all authors
  seed: 2018  # decides every sample, fold and permutation

statistics:
  confidence: 0.95  # level of every interval
  permutations: 999  # shuffles in each permutation test

grid:  # the target `grid` runs every combination of these values
  characters.top: [5, 10, 20]
  characters.epsilon: [0.05, 0.1, 0.2]
