"""Tables, aliases, samples and suggestion lists."""
