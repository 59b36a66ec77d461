"""Register after Biber (1988): 67 grammatical features, and six dimensions made of them."""
