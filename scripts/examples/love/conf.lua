function love.conf(settings)
  settings.version = "11.4"
  settings.window.title = "Gambeson arena"
  settings.window.width, settings.window.height = 800, 480
  settings.modules.audio, settings.modules.sound, settings.modules.joystick = false, false, false
end
