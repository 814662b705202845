"""The part of a GM's page that shows one character or one action's form."""
