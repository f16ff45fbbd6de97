"""The method of Nomoto and Kando's poster, "Conceptualizing Documents with Wikipedia"."""
