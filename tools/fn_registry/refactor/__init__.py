"""Takes copies out: findings go in, and edits or a named refusal come out."""
