"""python3 -m knn_lesson"""

from knn_lesson.cli import main

raise SystemExit(main())
