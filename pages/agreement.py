from ui.frame import toolbar

toolbar("agreement")
