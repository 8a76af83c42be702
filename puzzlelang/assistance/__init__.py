"""What an editor tells somebody who writes a spec. The studio and the language server share it.

reference   the words, the statements and the cookbook's phrases, and a search through them
cursor      the meaning of the word under the cursor, and what may be written there
"""
