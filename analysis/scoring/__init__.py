"""How far one word is from another under a measure: its cost model, and the scorers besides alignment."""
