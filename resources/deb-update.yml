# electron-updater keeps a downloaded deb in this folder of the user's cache.
updaterCacheDirName: errand-updater
