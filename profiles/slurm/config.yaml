# snakemake --profile profiles/slurm. docs/cluster.md says what to change for a site.

executor: slurm
# sacct needs an accounting database, and the plugin waits forever without one.
slurm-status-command: squeue
# The plugin switches to sacct if MinJobAge is below three times this value. Keep the product above
# its longest polling interval (180 s), or squeue can drop a finished job between two polls.
slurm-init-seconds-before-status-checks: 65
jobs: 100  # in the queue at once
cores: 1  # per submission, since the plugin runs the jobs of a group one after another
local-cores: 2  # on the submitting host, for downloads and small tables
retries: 2  # each doubles memory and time
latency-wait: 60  # seconds for a shared file system to show a new file

# default-resources:
#   slurm_account: my-project
#   slurm_partition: short
# set-resources:
#   tag_mentions:
#     gpu: 1
#     slurm_partition: gpu

# Short jobs share a submission. NER is not grouped, since one failure discards a group's outputs.
groups:
  clean_text: books
  import_mentions: books
  character_distances: casts
  diagrams: casts
  matrix_block: matrices
  matrix: matrices
  signatures: features
  cadences: features
  word_matrix: features
  portray_casts: features
  cross_validate: pairs
  accuracy: methods
  all_authors: methods
  novel_distances: methods
  across_languages: report
  attribute: report
  verdicts: report
  place_among_landmarks: report
  profiles: report
  draw_figures: report
  report: report
# How many unconnected jobs, or chains of jobs, share a submission.
group-components:
  books: 40
  casts: 40
  features: 6
  pairs: 30
  methods: 7
