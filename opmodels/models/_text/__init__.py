"""What the models of text share. Each part is loaded when it is first used."""
