"""The language server, for editors other than the studio. It needs the `lsp` extra."""
