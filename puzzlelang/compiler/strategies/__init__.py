"""Each strategy turns a structure of the rules into an encoding, and gives a new plan. `pipeline.py` lists them."""
