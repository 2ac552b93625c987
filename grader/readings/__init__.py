"""The ways in which right work may differ from the declaration, and the calls for each."""
