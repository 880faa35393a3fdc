"""The explorers, by lesson: each is its data, its controls and a function that makes a scene."""
