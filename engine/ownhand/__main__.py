from ownhand.cli import main

main()
