from ui.frame import toolbar

toolbar("guide")
