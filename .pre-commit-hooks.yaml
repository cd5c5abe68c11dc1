# All run on the whole repository: a deleted file, which pre-commit does not pass, can break a
# card, change a page, or show that code has only moved.
- id: fn-lint
  name: fn lint
  description: Check function cards for errors, duplicate ids, missing sources and bad new names.
  entry: fn lint
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
- id: fn-capabilities
  name: fn capabilities
  description: Keep the CLAUDE.md block, the group pages and MEMORY.md current.
  entry: fn capabilities --keep-ranking
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
- id: fn-check
  name: fn check
  description: Stop a commit that adds code which the repository already has.
  entry: fn check --staged
  verbose: true # also when it passes, it says what it looked at and what it did not
  language: python
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
