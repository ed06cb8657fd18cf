"""What a student can read past: glue for other libraries, text, progress and advice."""
