module github.com/relnotes/relnotes

go 1.26.0
