"""Whether two sentences mean the same: the vote of classifiers, and its evidence."""
