appId: app.errand.browser
directories:
  output: .cache/packaged
files:
  - out/{main,preload,renderer,inpage}/**
  - resources/skill/**
# Native code cannot be loaded from inside the archive.
asarUnpack:
  - node_modules/{better-sqlite3,node-llama-cpp,@node-llama-cpp}/**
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
