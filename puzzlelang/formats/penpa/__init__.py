"""Links of Penpa+. A link holds a drawing, so each genre gets pens that draw its grids and read them back."""
