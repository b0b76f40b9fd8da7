"""The lessons' figures as pictures drawn beforehand, and the player that shows them with no Python."""
