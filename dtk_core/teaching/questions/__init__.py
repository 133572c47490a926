"""Questions in a course: what each kind asks, how it is judged, and homework's hand-ins and marks."""
