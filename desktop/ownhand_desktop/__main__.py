from ownhand_desktop.app import main

main()
