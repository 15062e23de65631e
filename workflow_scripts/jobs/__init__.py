"""One module for each rule. Its `main` reads the job's files, calls the library, and writes."""
