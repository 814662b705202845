"""Translations, with a folder for each language. It also holds:

- `django_messages/`: our own English for Django's messages
- `campaign_words/`: the words of fantasy campaigns, and of those with no dice
- `en/formats.py`: British dates and numbers for those campaigns
"""
