"""Reading what people write: TOML with its lines kept, laid in layers, respelt and checked."""
