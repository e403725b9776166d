; Lists Errand among the browsers in Windows' "Default apps". electron-builder's `protocols` does not reach Windows.
!define ERRAND_CLIENT "Software\Clients\StartMenuInternet\Errand"

!macro customInstall
  WriteRegStr SHCTX "Software\Classes\ErrandURL" "" "Web address"
  WriteRegStr SHCTX "Software\Classes\ErrandURL\DefaultIcon" "" "$INSTDIR\${APP_EXECUTABLE_FILENAME},0"
  ; After `--`, nothing in a link can pass for a switch.
  WriteRegStr SHCTX "Software\Classes\ErrandURL\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" -- "%1"'
  WriteRegStr SHCTX "${ERRAND_CLIENT}" "" "Errand"
  WriteRegStr SHCTX "${ERRAND_CLIENT}\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}"'
  WriteRegStr SHCTX "${ERRAND_CLIENT}\Capabilities" "ApplicationName" "Errand"
  WriteRegStr SHCTX "${ERRAND_CLIENT}\Capabilities" "ApplicationDescription" "A browser that runs errands"
  WriteRegStr SHCTX "${ERRAND_CLIENT}\Capabilities\URLAssociations" "http" "ErrandURL"
  WriteRegStr SHCTX "${ERRAND_CLIENT}\Capabilities\URLAssociations" "https" "ErrandURL"
  WriteRegStr SHCTX "Software\RegisteredApplications" "Errand" "${ERRAND_CLIENT}\Capabilities"
!macroend

!macro customUnInstall
  ; An update uninstalls first, and must not undo the user's choice.
  ${ifNot} ${isUpdated}
    DeleteRegValue SHCTX "Software\RegisteredApplications" "Errand"
    DeleteRegKey SHCTX "${ERRAND_CLIENT}"
    DeleteRegKey SHCTX "Software\Classes\ErrandURL"
  ${endIf}
!macroend
