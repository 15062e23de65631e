"""From a book file to the clean text of its story, or to its mentions."""
