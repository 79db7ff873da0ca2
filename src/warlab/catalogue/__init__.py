"""From what a user names to rules: plugins, their options, variant syntax and YAML."""
