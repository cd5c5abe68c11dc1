# Everything runs from the Makefile's virtual environment, so no hook needs the network.
default_stages: [pre-commit]
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        types: [python]
        pass_filenames: false
      - id: fn-lint
        name: fn lint
        entry: .venv/bin/fn lint
        language: system
        pass_filenames: false
        always_run: true
      - id: fn-capabilities
        name: fn capabilities
        entry: .venv/bin/fn capabilities --keep-ranking
        language: system
        pass_filenames: false
        always_run: true
      - id: fn-check
        name: fn check
        entry: .venv/bin/fn check --staged
        language: system
        pass_filenames: false
        always_run: true
