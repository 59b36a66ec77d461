"""Where candidates come from: the rewriter rewords pieces, and the rules change habits."""
