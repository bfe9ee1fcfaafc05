"""What `import janken` offers to other programs. `docs/library.md` is its manual."""
