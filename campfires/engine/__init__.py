"""The rules of Campfires, its solvers, its grader and its generator. Nothing here needs Django."""
