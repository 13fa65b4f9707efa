release: env GRIDLOCK_MODE=production gridlock migrate --no-input
web: env GRIDLOCK_MODE=production gridlock serve --host 0.0.0.0 --port $PORT
worker: env GRIDLOCK_MODE=production gridlock worker --queues celery
bots: env GRIDLOCK_MODE=production gridlock worker --queues bots
courier: env GRIDLOCK_MODE=production gridlock courier
beat: env GRIDLOCK_MODE=production gridlock beat
