@"%~dp0node.exe" "%~dp0errand.cjs" %*
