from ui.frame import toolbar

toolbar("rate")
