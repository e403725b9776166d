// This engine is too old for the open web.
const { app } = require('electron')

app.commandLine.appendSwitch(
  'host-resolver-rules',
  'MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1',
)
// A proxy on this machine would resolve names itself, past those rules.
app.commandLine.appendSwitch('no-proxy-server')
process.env.ERRAND_LOCAL_PAGES_ONLY = '1'
