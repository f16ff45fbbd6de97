"""Tables in any container. `grids` finds the header, `columns` what each column holds, and `rows` the documents."""
