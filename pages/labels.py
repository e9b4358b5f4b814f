from ui.frame import toolbar

toolbar("labels")
