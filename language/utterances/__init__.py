"""What an utterance in a call does, and in which words. `tagger.mark` is the way in."""
