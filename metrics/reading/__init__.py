"""Reads users' files into a Corpus. `read.read_inputs` runs these steps:

1. `opened` and `formats/` turn bytes into a `Table`, or `layouts/` does for a tool's own file.
2. `suggesting` fills in a `ReadSpec` from `guessing/`, or raises AmbiguousInput with a question.
3. `assembly` follows the spec: `parts` groups each table's rows into segments, `joining` joins
   the files, and `segmenting` makes the Corpus.
4. `asking` checks the joined texts, and tries each answer to a question before it is offered.
"""
