// A plain tab in a bare Electron, for navigations.js. It visits the addresses, says so, and stays open to be measured.
const { app, BrowserWindow } = require('electron')

void app.whenReady().then(async () => {
  const window = new BrowserWindow({ width: 1280, height: 800 })
  for (const url of JSON.parse(process.env.NAVIGATIONS)) await window.loadURL(url)
  return console.log('visited')
})
