"""From raw text to sentences of words, each of which knows its place in the text."""
