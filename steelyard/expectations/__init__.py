"""Great Expectations suites, one for each table of evidence, and their runner."""
