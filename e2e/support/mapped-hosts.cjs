// Loaded before the app. The hosts in MAPPED_HOSTS lead to this computer, and no other name leads off it.
const { app } = require('electron')

const mapped = process.env.MAPPED_HOSTS.split(',').map((host) => `MAP ${host} 127.0.0.1`)
app.commandLine.appendSwitch(
  'host-resolver-rules',
  `${mapped.join()},MAP * ~NOTFOUND,EXCLUDE 127.0.0.1,EXCLUDE *.localhost`,
)
app.commandLine.appendSwitch('no-proxy-server')
