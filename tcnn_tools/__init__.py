"""What a lecturer or a maintainer runs: the `tcnn` command, homework and slides."""
