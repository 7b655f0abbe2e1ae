"""How tables differ: the `Rules` value, the built-in rule sets, and house rules."""
