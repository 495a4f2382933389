"""What SQL cannot do, as arrays in and arrays out, and the thin steps that read and write tables."""
