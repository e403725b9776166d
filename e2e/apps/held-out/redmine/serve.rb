# Serves Redmine, from the site's folder. The argument is the port.
require './config/environment'

Rack::Handler.get('webrick').run(Rails.application, Host: '127.0.0.1', Port: ARGV[0], AccessLog: [])
