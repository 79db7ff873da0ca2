"""From figures to tables, sentences, pictures and pages."""
