"""python3 -m knn_lesson.kernel"""

from knn_lesson.cli.kknn import main

raise SystemExit(main())
