# Copy this to .github/workflows/grade.yml in a student's repository. Then set the repository or
# organisation variable GRADER_URL to the grader's git URL. End it with @ and a tag or a commit to
# keep to one version.
#
# Students can edit this file, so its score is practice. The instructor's own run is the grade.
name: Grade

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: grade-${{ github.ref }}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false

      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"

      - name: Install Octave
        if: hashFiles('**/*.m', '**/*.zip') != ''
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends octave

      - name: Install the grader
        env:
          GRADER_URL: ${{ vars.GRADER_URL }}
        run: pip install "grade-numerics[octave] @ git+${GRADER_URL:?set this variable to the git URL of the grader}"

      # This also annotates the student's lines and writes the step summary.
      - name: Grade
        run: grade ex1 .
