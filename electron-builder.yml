# scripts/package.js adds what depends on the machine: its Node, and its Electron.
appId: app.errand.browser
artifactName: Errand-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
# Only a repository's release has somewhere to get updates from.
publish: null
protocols:
  - { name: Web address, schemes: [http, https], role: Viewer }
directories:
  output: .cache/packaged
files:
  - out/{main,preload,renderer,inpage,blocking}/**
  - resources/{icon.png,deb-update.yml}
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - '!node_modules/node-llama-cpp/llama/gitRelease.bundle'
  - '!node_modules/@node-llama-cpp/*-armv7l/**'
  # Vulkan covers the same graphics cards, in a seventh of the space.
  - '!node_modules/@node-llama-cpp/*-cuda*/**'
# Native code cannot be loaded from inside the archive, and plain Node runs node-llama-cpp's self-test.
asarUnpack:
  - node_modules/**
# The `errand` command lies beside the archive, laid out as in a checkout.
extraResources:
  - { from: bin, to: bin }
  - { from: resources/command, to: bin, filter: [errand, errand.cmd] }
  - { from: .cache/command, to: bin }
  - { from: out/cli, to: out/cli }
  - { from: resources/skill, to: resources/skill }
# Both native modules use Node-API.
npmRebuild: false
electronFuses:
  # Otherwise any local program could run its own code as Errand, and so read its keyring entries.
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  enableEmbeddedAsarIntegrityValidation: true
  enableCookieEncryption: true
  # The window loads its modules from file addresses.
  grantFileProtocolExtraPrivileges: true
  # Setting fuses breaks the signature, without which Apple Silicon will not start an unsigned build.
  resetAdHocDarwinSignature: true
linux:
  syncDesktopName: true
  target: [deb, tar.gz]
  # `errand` is the command.
  executableName: errand-browser
  executableArgs: [--ozone-platform=x11]
  # Desktops do not look for an icon above 512 pixels.
  icon: resources/linux-icons
  category: Network;WebBrowser
  synopsis: A browser that runs errands
  description: Write a task in plain language, and Errand does it on the web with your logins.
deb:
  maintainer: Errand
  packageCategory: web
  # The default list leaves out ALSA and GBM, without which Electron does not start, and recommends a tray library.
  depends:
    - libasound2t64 | libasound2
    - libatspi2.0-0
    - libgbm1
    - libgtk-3-0
    - libnotify4
    - libnss3
    - libsecret-1-0
    - libsecret-tools
    - xdg-utils
  # For `errand` where there is no display, and to ask for the password that installs an update.
  recommends: [xvfb, pkexec | policykit-1]
  fpm: [resources/command/errand-on-path=/usr/bin/errand]
mac:
  # Updates come as a zip.
  target: [dmg, zip]
  category: public.app-category.productivity
  # Electron needs 13.0, and the command's Node 24 needs this.
  minimumSystemVersion: '13.5'
  entitlements: resources/entitlements.mac.plist
  entitlementsInherit: resources/entitlements.mac.plist
  extendInfo:
    # macOS then checks a download before it is first opened.
    LSFileQuarantineEnabled: true
    NSLocalNetworkUsageDescription: Errand opens pages and model servers on your network when you ask it to.
    NSCameraUsageDescription: A site that you allow can use the camera.
    NSMicrophoneUsageDescription: A site that you allow can use the microphone.
    NSLocationUsageDescription: A site that you allow can know your location.
win:
  target: nsis
nsis:
  include: resources/default-browser.nsh
