release: gridlock migrate --no-input
web: gridlock serve --host 0.0.0.0 --port $PORT
worker: gridlock worker --queues celery
bots: gridlock worker --queues bots
courier: gridlock courier
beat: gridlock beat
